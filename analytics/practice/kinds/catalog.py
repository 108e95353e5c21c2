from analytics.practice.kinds.codes import CODES
from analytics.practice.kinds.sums import SUMS
from analytics.practice.kinds.tiles import TILES

KINDS = {kind.key: kind for kind in (SUMS, CODES, TILES)}
KIND_FOR_SKILL = {skill.key: kind for kind in KINDS.values() for skill in kind.skills}
