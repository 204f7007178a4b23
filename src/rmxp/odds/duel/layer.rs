//! The chance that is waiting at one phase of a turn.

use crate::rmxp::odds::Stretch;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// About what a node takes besides its chances, with its place in the index.
const NODE_BYTES: usize = 110;

/// Up to this many nodes are all followed, however unlikely, so a simple battle stays exact.
const FEW_NODES: usize = 8;

/// A map for keys that we make ourselves, where the default hasher would take most of the time.
pub(super) type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<QuickHasher>>;

#[derive(Default)]
pub(super) struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(super) struct Node {
    pub position: usize,
    /// The hero's.
    pub wounds: usize,
    pub foe: Stretch,
}

#[derive(Default)]
pub(super) struct Layer {
    nodes: Vec<Node>,
    places: QuickMap<u64, u32>,
    pub bytes: usize,
}

impl Layer {
    pub fn add(
        &mut self,
        position: usize,
        wounds: usize,
        start: i64,
        chances: &[f64],
        weight: f64,
    ) {
        let key = (position as u64) << 32 | wounds as u64;
        let place = *self.places.entry(key).or_insert_with(|| {
            self.nodes.push(Node { position, wounds, foe: Stretch::default() });
            self.bytes += NODE_BYTES;
            self.nodes.len() as u32 - 1
        });
        let foe = &mut self.nodes[place as usize].foe;
        self.bytes -= foe.bytes();
        foe.add(start, chances, weight);
        self.bytes += foe.bytes();
    }

    /// Nothing may be added between the first node taken and the last.
    pub fn pop(&mut self) -> Option<Node> {
        let Some(node) = self.nodes.pop() else {
            self.places.clear();
            self.bytes = 0;
            return None;
        };
        self.bytes -= NODE_BYTES + node.foe.bytes();
        Some(node)
    }

    /// Drops the unlikeliest chances, up to `allowance` in all, and returns their sum.
    /// Nothing may be added afterwards until every node has been taken.
    pub fn prune(&mut self, allowance: f64) -> f64 {
        let count = self.nodes.len();
        if count <= FEW_NODES {
            return 0.0;
        }
        // What one node does not use of its share passes to the rest.
        let mut dropped = 0.0;
        for (place, Node { foe, .. }) in self.nodes.iter_mut().enumerate() {
            let share = (allowance - dropped) / (count - place) as f64;
            let least = if foe.total() <= share { 1.0 } else { share / foe.chances.len() as f64 };
            dropped += foe.trim(least);
        }
        dropped
    }
}
