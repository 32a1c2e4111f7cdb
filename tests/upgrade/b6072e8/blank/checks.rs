use crate::State;
use tickquad::Harness;

#[test]
fn the_monkey_ends_where_it_did() {
    let play = Harness::<State>::replay(tickquad::config!(), "written/monkey.replay");
    assert_eq!(play.game().player.get().to_array(), [230.21132, 48.619503]);
}
