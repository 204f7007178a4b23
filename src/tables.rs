//! The data that rules read: the games' own tables, or a user's in their place.

/// Every game's tables. Rules take them as an argument and hold no data of their own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tables {
    #[cfg(feature = "pw")]
    pub(crate) pw: crate::pw::Tables,
    #[cfg(feature = "mom")]
    pub(crate) mom: crate::mom::Tables,
    #[cfg(feature = "rmxp")]
    pub(crate) rmxp: crate::rmxp::Tables,
    /// The project that `rmxp` was made from, if it is not the default database.
    #[cfg(all(feature = "full", feature = "rmxp"))]
    pub(crate) project: Option<std::sync::Arc<crate::rmxp::Database>>,
}

static BUILT_IN: Tables = Tables {
    #[cfg(feature = "pw")]
    pw: crate::pw::Tables::BUILT_IN,
    #[cfg(feature = "mom")]
    mom: crate::mom::Tables::BUILT_IN,
    #[cfg(feature = "rmxp")]
    rmxp: crate::rmxp::Tables::BUILT_IN,
    #[cfg(all(feature = "full", feature = "rmxp"))]
    project: None,
};

impl Tables {
    /// The tables that the games ship with.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// Whether these are a user's own tables.
    #[cfg(feature = "full")]
    pub(crate) fn are_own(&self) -> bool {
        #[cfg(feature = "rmxp")]
        return self.project.is_some();
        #[cfg(not(feature = "rmxp"))]
        false
    }

    /// The rows of a user's own that a link to this scenario must carry, or `Null`.
    #[cfg(feature = "full")]
    #[cfg_attr(not(feature = "rmxp"), allow(unused_variables))]
    pub(crate) fn rows_for(&self, by_id: &crate::Scenario) -> Result<crate::Json, crate::Error> {
        #[cfg(feature = "rmxp")]
        if let Some(database) = &self.project {
            return database.excerpt(by_id, self);
        }
        Ok(crate::Json::Null)
    }
}

/// Tables that long work keeps hold of: its caller's, or a share in a project's.
#[cfg(feature = "full")]
#[derive(Clone)]
pub(crate) enum Held<'a> {
    Borrowed(&'a Tables),
    #[cfg_attr(not(all(target_arch = "wasm32", feature = "wasm")), allow(dead_code))]
    Shared(std::sync::Arc<Tables>),
}

#[cfg(feature = "full")]
impl std::ops::Deref for Held<'_> {
    type Target = Tables;

    fn deref(&self) -> &Tables {
        match self {
            Self::Borrowed(tables) => tables,
            Self::Shared(tables) => tables,
        }
    }
}
