//! Turns a panic into a replay that leads to it, and gives unwritten saves a last try.

use super::flags::Flags;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use tickquad_base::platform::{self, CrashPlace};
use tickquad_record::replay::Replay;
use tickquad_record::storage::Disk;

thread_local! {
    static RECORDING: RefCell<Option<Rc<RefCell<Replay>>>> = const { RefCell::new(None) };
    static DISK: RefCell<Weak<RefCell<Disk>>> = const { RefCell::new(Weak::new()) };
    static REPORT: Cell<String> = const { Cell::new(String::new()) };
}

/// A new, empty replay: the one that a panic on this thread will save.
pub fn new_recording() -> Rc<RefCell<Replay>> {
    let replay = Rc::<RefCell<Replay>>::default();
    RECORDING.set(Some(Rc::clone(&replay)));
    replay
}

/// Makes `disk` the one that a panic on this thread will flush.
pub fn share_disk(disk: Disk) -> Rc<RefCell<Disk>> {
    let disk = Rc::new(RefCell::new(disk));
    DISK.set(Rc::downgrade(&disk));
    disk
}

/// A page drops nothing when it panics or closes, so it calls this.
#[cfg_attr(target_arch = "wasm32", unsafe(export_name = "tickquad_leave"))]
extern "C" fn flush_saves() {
    if let Some(disk) = DISK.with_borrow(Weak::upgrade)
        && let Ok(mut disk) = disk.try_borrow_mut()
    {
        disk.flush();
    }
}

/// The play so far.
pub fn recording() -> Option<Replay> {
    RECORDING.with_borrow(|replay| Some(replay.as_ref()?.try_borrow().ok()?.clone()))
}

/// The page calls this when a player asks for their replay.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
extern "C" fn tickquad_record() {
    if let Some(replay) = recording() {
        platform::give_recording(&replay.encode());
    }
}

/// Where the replay of a fault goes.
pub fn place(flags: &Flags) -> CrashPlace {
    match &flags.record {
        Some(path) => CrashPlace::File(path.clone()),
        None if flags.is_live() => CrashPlace::WithSaves,
        None => CrashPlace::Temporary,
    }
}

/// Sets the panic hook. On the web, miniquad sets its own at start-up, so this comes after;
/// and nothing runs after a panic there, so the hook does all the work.
pub fn install(game: &'static str, flags: &Flags) {
    let place = place(flags);
    let has_replay = flags.replay.is_some() && flags.record.is_none();
    let print_as_usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        print_as_usual(info);
        flush_saves();
        let message = format!("The game {info}");
        let panic = Some(message.clone());
        let replay = recording().filter(|_| !has_replay);
        let file = replay.map(|replay| Replay { panic, ..replay }.encode());
        REPORT.set(platform::report_panic(
            &message,
            file.as_deref(),
            game,
            &place,
        ));
    }));
}

/// What to show for the last panic.
pub fn take_report() -> String {
    REPORT.take()
}
