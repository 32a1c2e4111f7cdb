mod crowds;
mod crowds_page;
mod draw;
mod limits;
mod load;
mod reference;
mod slide;
mod starter;
