/// To serde a set is one more sequence; only its type's name tells it from a `Vec`.
pub(super) fn is_hash_set<T>() -> bool {
    let outer_type = std::any::type_name::<T>().split('<').next();
    outer_type.is_some_and(|name| name.ends_with("HashSet"))
}
