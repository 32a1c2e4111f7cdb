//! Sound as the simulation sees it: this tick's effects, and what lasts as state.

use crate::cue::Cue;
use crate::music::Music;
use crate::sound::Sound;
use crate::track::Track;

/// What `update` wants to be heard. The runner plays it at the player's volumes, and plays
/// nothing in tests, while catching up, or when there is no sound device.
///
/// All that it answers is counted in ticks, and never comes from a device.
#[derive(Clone, Debug)]
pub struct Audio {
    effects: Vec<Cue>,
    pub(crate) lasting: Vec<Lasting>,
    pub(crate) music: Music,
    pub(crate) tick_rate: u32,
    has_ticked: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Lasting {
    pub key: String,
    pub cue: Cue,
    /// Whether this tick has asked for it.
    is_kept: bool,
}

impl Default for Audio {
    fn default() -> Self {
        Self::new(60)
    }
}

impl Audio {
    #[doc(hidden)]
    pub fn new(tick_rate: u32) -> Self {
        Self {
            effects: Vec::new(),
            lasting: Vec::new(),
            music: Music::default(),
            tick_rate,
            has_ticked: false,
        }
    }

    /// Plays a sound effect once.
    pub fn play(&mut self, sound: &Sound) {
        self.play_with(sound);
    }

    /// Like [`play`](Self::play), with a volume, pitch or pan set on what it returns.
    pub fn play_with(&mut self, sound: &Sound) -> &mut Cue {
        let index = self.effects.len();
        self.effects.push(Cue::new(sound));
        &mut self.effects[index]
    }

    /// Loops `sound` for as long as every tick asks for it under this `key`: an engine, or rain.
    /// Its volume, pitch and pan glide to what each tick sets.
    pub fn keep_playing(&mut self, key: &str, sound: &Sound) -> &mut Cue {
        let found = self.lasting.iter().position(|lasting| lasting.key == key);
        let index = found.unwrap_or(self.lasting.len());
        let (cue, is_kept) = (Cue::new(sound), true);
        if let Some(lasting) = self.lasting.get_mut(index) {
            (lasting.cue, lasting.is_kept) = (cue, is_kept);
        } else {
            let key = key.into();
            self.lasting.push(Lasting { key, cue, is_kept });
        }
        &mut self.lasting[index].cue
    }

    /// What is being [kept playing](Self::keep_playing) under `key`.
    pub fn playing(&self, key: &str) -> Option<&Cue> {
        let lasting = self.lasting.iter().find(|lasting| lasting.key == key)?;
        Some(&lasting.cue)
    }

    /// How many ticks `sound` lasts, rounded up.
    pub fn length(&self, sound: &Sound) -> u32 {
        sound.length_at(self.tick_rate).ceil() as u32
    }

    /// Loops `music` in place of what was playing, between its file's loop points if it has any.
    /// Asking again for the same does not restart it.
    pub fn play_music(&mut self, music: &Sound) {
        self.music.play(music);
    }

    /// Like [`play_music`](Self::play_music), with a fade or an intro set on what it returns.
    pub fn play_music_with(&mut self, music: &Sound) -> &mut Track {
        self.music.play(music)
    }

    /// Stops the music.
    pub fn stop_music(&mut self) {
        self.music.stop(0.0);
    }

    /// Like [`stop_music`](Self::stop_music), but it dies away over `seconds`.
    pub fn fade_out_music(&mut self, seconds: f32) {
        self.music.stop(seconds);
    }

    /// Plays `jingle` once, at the music's volume. The music waits, and then goes on.
    pub fn play_jingle(&mut self, jingle: &Sound) {
        self.music.play_jingle(jingle);
    }

    /// Holds the music, and any jingle, until it is resumed or another track is played.
    pub fn pause_music(&mut self) {
        self.music.tracks_mut().for_each(|it| it.paused = true);
    }

    /// Goes on from where the music was paused.
    pub fn resume_music(&mut self) {
        self.music.tracks_mut().for_each(|it| it.paused = false);
    }

    /// Jumps to a [position](Self::music_position) in the music: 0 starts it again.
    pub fn seek_music(&mut self, position: u32) {
        self.music.seek(position);
    }

    /// The music that is playing, or paused, or waiting for a jingle to end.
    pub fn music(&self) -> Option<&Sound> {
        Some(&self.music.current.as_ref()?.sound)
    }

    /// The jingle that is playing.
    pub fn jingle(&self) -> Option<&Sound> {
        Some(&self.music.jingle.as_ref()?.sound)
    }

    /// How loud `music` is, by its fades and its [volume](Track::volume): 0 if it is not heard.
    pub fn music_level(&self, music: &Sound) -> f32 {
        let mut levels = self.music.levels();
        let found = levels.find(|(track, _)| track.sound.name() == music.name());
        found.map_or(0.0, |(track, level)| track.volume * level.unwrap_or(0.0))
    }

    /// Whether there is music, and it is paused.
    pub fn music_is_paused(&self) -> bool {
        self.music.current.as_ref().is_some_and(|it| it.paused)
    }

    /// How many ticks the music is from its start, or its intro's. It goes back when the track
    /// loops, and is 0 with no music.
    pub fn music_position(&self) -> u32 {
        let position = |track: &Track| track.position_after(track.played as f64, self.tick_rate);
        self.music
            .current
            .as_ref()
            .and_then(position)
            .unwrap_or(0.0) as u32
    }

    /// The effects that this tick asked for.
    #[doc(hidden)]
    pub fn effects(&self) -> &[Cue] {
        &self.effects
    }

    /// Forgets the last tick's effects. Those of `Game::new` stay, to be heard with the first tick.
    #[doc(hidden)]
    pub fn begin_tick(&mut self) {
        if self.has_ticked {
            self.effects.clear();
        }
    }

    /// Moves on by one tick. Call it after `update`.
    #[doc(hidden)]
    pub fn end_tick(&mut self) {
        self.has_ticked = true;
        if !self.lasting.is_empty() {
            self.lasting
                .retain_mut(|lasting| std::mem::take(&mut lasting.is_kept));
        }
        self.music.end_tick(self.tick_rate);
    }
}
