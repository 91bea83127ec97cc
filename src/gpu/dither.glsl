// The 4x4 Bayer matrix, a hexadecimal digit for each entry, last first.
float bayer(ivec2 place) {
    uint rows = (place.y & 2) == 0 ? 0x6e4ca280u : 0x5d7f91b3u;
    return float(int(rows >> ((place.y & 1) << 4 | (place.x & 3) << 2)) & 15) / 16.0;
}

bool within(float threshold, vec2 thresholds) { return threshold >= thresholds.x && threshold < thresholds.y; }
