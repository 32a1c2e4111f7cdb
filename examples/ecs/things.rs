//! A `hecs::World` that can be hashed, cloned and resumed.

use hecs::{ColumnBatchType, Entity, World};
use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};
use tickquad::{Interpolated, Timer};

#[derive(Clone, Serialize, Deserialize)]
pub struct Position(pub Interpolated<Vec2>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Velocity(pub Vec2);

#[derive(Clone, Serialize, Deserialize)]
pub struct Lifetime(pub Timer);

macro_rules! components {
    ($($name:ident: $type:ty),* $(,)?) => {
        /// One archetype: its entities in their order, and a column for each of its components.
        #[derive(Serialize, Deserialize)]
        struct Table {
            entities: Vec<u64>,
            $($name: Option<Vec<$type>>,)*
        }

        impl Table {
            fn of(archetype: &hecs::Archetype, entities: Vec<u64>) -> Self {
                let listed = 0 $(+ usize::from(archetype.has::<$type>()))*;
                let all = archetype.component_types().len();
                assert_eq!(listed, all, "a component is missing from `components!`");
                Self {
                    entities,
                    $($name: archetype.get::<&$type>().map(|column| column.to_vec()),)*
                }
            }

            fn spawn_in(self, world: &mut World) -> Option<()> {
                let mut types = ColumnBatchType::new();
                $(if self.$name.is_some() {
                    types.add::<$type>();
                })*
                let batch = types.into_batch(self.entities.len() as u32);
                $(if let Some(column) = self.$name {
                    let mut writer = batch.writer::<$type>()?;
                    column.into_iter().try_for_each(|it| writer.push(it).ok())?;
                })*
                world.spawn_column_batch_at(&handles(&self.entities)?, batch.build().ok()?);
                Some(())
            }
        }
    };
}

// Name each of your components here.
components! {
    positions: Position,
    velocities: Velocity,
    lifetimes: Lifetime,
}

#[derive(Default, Deserialize)]
#[serde(try_from = "Packed")]
pub struct Things(pub World);

/// Queries run in the order of the archetypes, and an empty one keeps its place for later. The
/// free list decides which `Entity` is spawned next. So a copy needs both.
#[derive(Serialize, Deserialize)]
struct Packed {
    tables: Vec<Table>,
    free: Vec<u64>,
}

impl Packed {
    fn of(world: &World) -> Self {
        let mut entities = world.iter().map(|it| it.entity().to_bits().get());
        let table = |it: &hecs::Archetype| {
            Table::of(it, entities.by_ref().take(it.len() as usize).collect())
        };
        Self {
            tables: world.archetypes().map(table).collect(),
            free: world.freelist().map(|it| it.to_bits().get()).collect(),
        }
    }

    fn unpack(self) -> Option<World> {
        let all = self.tables.iter().flat_map(|table| &table.entities);
        let mut ids = Vec::from_iter(all.chain(&self.free).map(|&bits| bits as u32));
        ids.sort_unstable();
        let count = ids.len() as u32;
        ids.into_iter().eq(0..count).then_some(())?;

        // hecs is slow to spawn at a free id, so each starts out taken by an empty entity.
        let (mut world, free) = (World::new(), handles(&self.free)?);
        let empties = Vec::from_iter(world.reserve_entities(count));
        world.flush();
        let mut tables = self.tables.into_iter();
        let without_components = tables.next()?;
        tables.try_for_each(|table| table.spawn_in(&mut world))?;
        for entity in &free {
            world.despawn(empties[entity.id() as usize]).ok()?;
        }
        without_components.spawn_in(&mut world)?;
        world.set_freelist(&free);
        Some(world)
    }
}

fn handles(bits: &[u64]) -> Option<Vec<Entity>> {
    bits.iter().map(|&bits| Entity::from_bits(bits)).collect()
}

impl Clone for Things {
    fn clone(&self) -> Self {
        let world = Packed::of(&self.0).unpack();
        Self(world.expect("call `World::flush` after reserving entities"))
    }
}

impl Serialize for Things {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Packed::of(&self.0).serialize(serializer)
    }
}

impl TryFrom<Packed> for Things {
    type Error = &'static str;

    fn try_from(packed: Packed) -> Result<Self, Self::Error> {
        packed.unpack().map(Self).ok_or("the world is damaged")
    }
}
