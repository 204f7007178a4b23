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
}

static BUILT_IN: Tables = Tables {
    #[cfg(feature = "pw")]
    pw: crate::pw::Tables::BUILT_IN,
    #[cfg(feature = "mom")]
    mom: crate::mom::Tables::BUILT_IN,
    #[cfg(feature = "rmxp")]
    rmxp: crate::rmxp::Tables::BUILT_IN,
};

impl Tables {
    /// The tables that the games ship with.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }
}
