// The library's list of games. ../build.rs writes the module.

export const GAMES: { name: string; rules: string; example: string; misere: boolean }[];
