// The two players.

export type Seat = 0 | 1;

export const SEATS = [0, 1] as const;
export const SIDES = ["Dark", "Light"] as const;
