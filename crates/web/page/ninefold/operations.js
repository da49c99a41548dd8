// The names of the operations on one puzzle, and of those among them that take a seed.

// The rest is generated from the types in crates/operations; see its typescript.rs.

// prettier-ignore
export const OPERATIONS = ["solve", "count", "candidates", "rate", "hint", "explain", "check", "needless", "score", "canonical", "shuffle", "convert", "describe", "draw"];

// prettier-ignore
export const SEEDED = ["solve", "shuffle"];
