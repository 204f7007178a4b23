//! Plays a trap frame by frame, as the game does.

use crate::pw::tables::{StatusRow, TrapRow};

/// What happened over all of the victim's stays.
#[derive(Default)]
pub(super) struct Timeline {
    /// The zone noticed the victim at some point.
    pub noticed: bool,
    /// Each time at which the zone applied its statuses.
    pub applications: Vec<f64>,
}

/// One status over time.
pub(super) struct Track<'a> {
    pub row: &'a StatusRow,
    pub first_active: Option<f64>,
    pub active_frames: u32,
    pub ticks: u32,
    held: Option<Held>,
}

/// A status that the victim has, building up or active.
struct Held {
    meter: f64,
    born: f64,
    previous_frame: f64,
    next_tick: f64,
    /// When it ends, once it is active.
    ends: Option<f64>,
}

struct Visit {
    entered: f64,
    last_application: Option<f64>,
}

const FULL_METER: f64 = 100.0;

pub(super) fn play(
    trap: &TrapRow,
    lifetime: f64,
    stays: &[(f64, f64)],
    frame_rate: f64,
    tracks: &mut [Track],
) -> Timeline {
    let mut timeline = Timeline::default();
    let mut visit: Option<Visit> = None;
    let mut stays = stays.iter().peekable();
    for frame in 0_u32.. {
        let now = f64::from(frame) / frame_rate;
        if let Some(visit) = &mut visit {
            timeline.noticed = true;
            let due = visit
                .last_application
                .map_or(visit.entered + trap.delay, |last| last + trap.interval);
            if now > due {
                visit.last_application = Some(now);
                timeline.applications.push(now);
                for track in &mut *tracks {
                    track.apply(now);
                }
            }
        }
        while stays.next_if(|(_, leave)| now >= *leave).is_some() {}
        let expired = lifetime > 0.0 && now > lifetime;
        if expired || stays.peek().is_none_or(|(enter, _)| now < *enter) {
            visit = None;
        } else {
            visit.get_or_insert(Visit { entered: now, last_application: None });
        }
        for track in &mut *tracks {
            track.update(now);
        }
        if (expired || stays.peek().is_none()) && tracks.iter().all(|track| track.held.is_none()) {
            break;
        }
    }
    timeline
}

impl<'a> Track<'a> {
    pub fn new(row: &'a StatusRow) -> Self {
        Self { row, first_active: None, active_frames: 0, ticks: 0, held: None }
    }

    fn apply(&mut self, now: f64) {
        let new = Held { meter: 0.0, born: now, previous_frame: now, next_tick: 0.0, ends: None };
        let held = self.held.get_or_insert(new);
        let starts = if held.ends.is_some() {
            self.row.refreshes
        } else {
            held.meter += self.row.buildup;
            held.meter >= FULL_METER
        };
        if starts {
            held.ends = Some(now + 0.1 + self.row.duration);
        }
    }

    fn update(&mut self, now: f64) {
        let Some(held) = &mut self.held else { return };
        let mut over = false;
        match held.ends {
            Some(ends) if now > ends => over = true,
            Some(_) => {
                self.first_active.get_or_insert(now);
                self.active_frames += 1;
                if now >= held.next_tick {
                    self.ticks += 1;
                    held.next_tick = now + 1.0;
                }
            }
            None if now >= held.born + self.row.decay_delay => {
                held.meter -= self.row.decay_per_second * (now - held.previous_frame);
                over = held.meter <= 0.0;
            }
            None => {}
        }
        held.previous_frame = now;
        if over {
            self.held = None;
        }
    }
}
