"""The terms of the evaluation, each as the index of its first weight.

The number added to get the next term is a term's size. Ranks count from the piece's own side, and
`type` is a piece type. `tools/tuning/fit.py` reads this layout and writes weights.py.
"""

from typing import Final

TEMPO: Final = 0
MATERIAL: Final = TEMPO + 1  # [type]
SQUARES: Final = MATERIAL + 6  # [type - 1][square], mirrored so that the own king is on the king's side
WITH_PAWNS: Final = SQUARES + 6 * 64  # [type - 2][own pawns]
SECOND_OF_A_KIND: Final = WITH_PAWNS + 4 * 9  # [type - 2]; for bishops, the pair
MOBILITY: Final = SECOND_OF_A_KIND + 4  # [type - 2][safe squares]
NEAR_OWN_KING: Final = MOBILITY + 4 * 28  # [type - 2][distance]
NEAR_ENEMY_KING: Final = NEAR_OWN_KING + 4 * 8  # [type - 2][distance]
OUTPOST: Final = NEAR_ENEMY_KING + 4 * 8  # [bishop][defended by a pawn]
BEHIND_PAWN: Final = OUTPOST + 4  # [bishop]
PAWNS_ON_BISHOP_COLOR: Final = BEHIND_PAWN + 2  # [blocked]
BISHOP_SEES_CENTER: Final = PAWNS_ON_BISHOP_COLOR + 2
ROOK_FILE: Final = BISHOP_SEES_CENTER + 1  # [open, half open, closed by a blocked pawn]
CASTLING_RIGHT: Final = ROOK_FILE + 3

ISOLATED: Final = CASTLING_RIGHT + 1  # [opposed][file from the edge]
BACKWARD: Final = ISOLATED + 8  # [opposed]
DOUBLED: Final = BACKWARD + 2  # [isolated]
PHALANX: Final = DOUBLED + 2  # [rank]
SUPPORTED: Final = PHALANX + 8  # [rank]
CANDIDATE: Final = SUPPORTED + 8  # [rank]
PASSED: Final = CANDIDATE + 8  # [defended or in a phalanx][rank]
PASSED_OWN_KING: Final = PASSED + 16  # [rank][distance to the square ahead]
PASSED_ENEMY_KING: Final = PASSED_OWN_KING + 64  # [rank][distance to the square ahead]
PASSED_PATH: Final = PASSED_ENEMY_KING + 64  # [blocked, next step attacked, a later one, free][rank]
PASSED_ESCORTED: Final = PASSED_PATH + 32  # [rank]
PASSED_ROOK_BEHIND: Final = PASSED_ESCORTED + 8  # [enemy's]
UNSTOPPABLE: Final = PASSED_ROOK_BEHIND + 2
SHELTER: Final = UNSTOPPABLE + 1  # [king's own file][file from the edge][rank, 0 for no pawn]
STORM: Final = SHELTER + 64  # [blocked][file from the edge][rank, 0 for no pawn]
KING_TO_PAWNS: Final = STORM + 64  # [distance to the nearest pawn]

THREAT: Final = KING_TO_PAWNS + 8  # [attacker to move][by pawn, minor, rook, king][victim's type]
HANGING: Final = THREAT + 2 * 4 * 6  # [attacker to move][pawn]
PAWN_PUSH_THREAT: Final = HANGING + 4
QUEEN_HARASSED: Final = PAWN_PUSH_THREAT + 1  # [by knight, by slider] safe squares to attack her from
CONTESTED: Final = QUEEN_HARASSED + 2
SPACE: Final = CONTESTED + 1  # [own officers]

# The terms from here on are summed for each king, and the sum is squared: attackers multiply their force.
DANGER: Final = SPACE + 8
DANGER_ATTACKER: Final = DANGER + 1  # [type - 2]
DANGER_ATTACKS: Final = DANGER_ATTACKER + 4  # [type - 2]
DANGER_SAFE_CHECK: Final = DANGER_ATTACKS + 4  # [attacker to move][type - 2]
DANGER_UNSAFE_CHECK: Final = DANGER_SAFE_CHECK + 8
DANGER_WEAK_SQUARE: Final = DANGER_UNSAFE_CHECK + 1
DANGER_NO_QUEEN: Final = DANGER_WEAK_SQUARE + 1
DANGER_FLANK: Final = DANGER_NO_QUEEN + 1  # [attacked, attacked twice, defended]
DANGER_SHIELD_PAWN: Final = DANGER_FLANK + 3
DANGER_OPEN_LINES: Final = DANGER_SHIELD_PAWN + 1
DANGER_FLIGHTS: Final = DANGER_OPEN_LINES + 1  # [free squares, up to 3]
TERM_COUNT: Final = DANGER_FLIGHTS + 4

DANGER_DIVISOR: Final = 512
DEAD_DRAW: Final = 2  # winning chances so small that they scale the middlegame's share too
FULL_PHASE: Final = 24  # a minor piece counts 1, a rook 2 and a queen 4
FULL_SCALE: Final = 64
