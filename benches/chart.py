"""The benchmark's ratios as an SVG: a bar for each mean, and a dot for each family of maps."""

from html import escape
from statistics import geometric_mean

LEFT, WIDTH, PITCH = 370, 400, 30


def draw(ratios: dict[str, list[float]]) -> str:
    scale = WIDTH / max(max(row) for row in ratios.values())
    bottom = PITCH * len(ratios) + 40
    parts = [
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {LEFT + WIDTH + 20} {bottom + 24}"'
            ' font-family="sans-serif" font-size="13" fill="#1d222b">'
        ),
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="10" y="22">Times as fast. A bar is the geometric mean, a dot one family of maps.</text>',
    ]
    for index, (title, row) in enumerate(ratios.items()):
        y, mean = 52 + PITCH * index, geometric_mean(row)
        parts += [
            f'<text x="10" y="{y + 5}">{escape(title)}</text>',
            f'<text x="{LEFT - 8}" y="{y + 5}" text-anchor="end" font-weight="bold">{mean:.1f}</text>',
            f'<rect x="{LEFT}" y="{y - 10}" width="{mean * scale:.1f}" height="20" fill="#56b4e9"/>',
            *(f'<circle cx="{LEFT + it * scale:.1f}" cy="{y}" r="3"/>' for it in row),
        ]
    parts += [
        f'<path d="M{LEFT + scale:.1f} 36V{bottom}" stroke="#d55e00" stroke-dasharray="3"/>',
        f'<text x="{LEFT + scale:.1f}" y="{bottom + 15}" text-anchor="middle">as fast</text></svg>\n',
    ]
    return "\n".join(parts)
