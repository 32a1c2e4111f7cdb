mod crowds;
mod draw;
mod limits;
mod load;
mod reference;
mod slide;
mod starter;
