"""The public face of position analysis; docs/developers/analysis.md describes it.

Every function covers both colours, whoever is to move, and leaves the board it is given untouched.
"""

from dataclasses import dataclass

import chess

from app.motifs.activity import Activity, SideActivity, analyze_activity
from app.motifs.back_rank import BackRankWeakness, find_back_rank_weaknesses
from app.motifs.checks import DoubleCheck, MateThreat, find_double_checks, find_mate_threats
from app.motifs.defenders import (
    OverloadedPiece,
    RemovableDefender,
    find_overloaded,
    find_removable_defenders,
    lone_duties,
)
from app.motifs.development import Development, analyze_development
from app.motifs.forks import Fork, find_forks
from app.motifs.hanging import HangingPiece, ThreatenedPiece, find_hanging, find_threatened
from app.motifs.king_safety import KingSafety, KingShelter, analyze_king_safety
from app.motifs.line import Motif
from app.motifs.material import Material, analyze_material, get_piece_value
from app.motifs.mates import MatePattern, find_mate_patterns
from app.motifs.pawns import Pawns, PawnStructure, analyze_pawn_structure
from app.motifs.rays import DiscoveredAttack, Pin, Skewer, XRay, find_ray_motifs
from app.motifs.themes import line_motifs, line_themes
from app.motifs.trapped import TrappedPiece, find_trapped

__all__ = [
    "Activity",
    "BackRankWeakness",
    "Development",
    "DiscoveredAttack",
    "DoubleCheck",
    "Fork",
    "HangingPiece",
    "KingSafety",
    "KingShelter",
    "MatePattern",
    "MateThreat",
    "Material",
    "Motif",
    "OverloadedPiece",
    "PawnStructure",
    "Pawns",
    "Pin",
    "RemovableDefender",
    "SideActivity",
    "Skewer",
    "Tactics",
    "ThreatenedPiece",
    "TrappedPiece",
    "XRay",
    "analyze_activity",
    "analyze_development",
    "analyze_king_safety",
    "analyze_material",
    "analyze_pawn_structure",
    "analyze_tactics",
    "get_piece_value",
    "line_motifs",
    "line_themes",
]


@dataclass(frozen=True)
class Tactics:
    forks: list[Fork]
    hanging: list[HangingPiece]
    threatened_pieces: list[ThreatenedPiece]
    trapped_pieces: list[TrappedPiece]
    mate_patterns: list[MatePattern]
    back_rank_weaknesses: list[BackRankWeakness]
    pins: list[Pin]
    skewers: list[Skewer]
    discovered_attacks: list[DiscoveredAttack]
    x_rays: list[XRay]
    overloaded_pieces: list[OverloadedPiece]
    removable_defenders: list[RemovableDefender]
    double_checks: list[DoubleCheck]
    mate_threats: list[MateThreat]


def analyze_tactics(board: chess.Board) -> Tactics:
    rays, duties = find_ray_motifs(board), lone_duties(board)
    return Tactics(
        forks=find_forks(board),
        hanging=find_hanging(board),
        threatened_pieces=find_threatened(board),
        trapped_pieces=find_trapped(board),
        mate_patterns=find_mate_patterns(board),
        back_rank_weaknesses=find_back_rank_weaknesses(board),
        pins=rays.pins,
        skewers=rays.skewers,
        discovered_attacks=rays.discovered_attacks,
        x_rays=rays.x_rays,
        overloaded_pieces=find_overloaded(board, duties),
        removable_defenders=find_removable_defenders(board, duties),
        double_checks=find_double_checks(board),
        mate_threats=find_mate_threats(board),
    )
