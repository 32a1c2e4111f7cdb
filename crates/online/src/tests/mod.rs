mod matches;
mod packets;
mod trial;
