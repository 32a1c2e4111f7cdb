mod game;
mod matches;
mod packets;
mod race;
mod trial;
