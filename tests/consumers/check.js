const assert = require("assert");
const fs = require("fs");
const Aseprite = require("ase-parser");
const { PNG } = require("pngjs");

const alphas = PNG.sync.read(fs.readFileSync("patch.png")).data.filter((value, at) => at % 4 == 3 && value > 0);
assert.equal(alphas.length, (9 * 64 * 32) / 2);
assert.equal(new Set(alphas).size, 1);
console.log("Tiled covers each pixel of a 3x3 patch once.");

assert.match(fs.readFileSync("phaser.txt", "utf8"), />6 7 8 9 10 11 </);
console.log("Phaser plays a tag.");

const { frames, meta } = require("./hopper.json");
const page = PNG.sync.read(fs.readFileSync("hopper.png"));
const file = new Aseprite(fs.readFileSync("hopper.aseprite"), "hopper");
file.parse();
const ranges = (tags) => tags.map(({ name, from, to }) => [name, from, to]);
assert.deepEqual(ranges(file.tags), ranges(meta.frameTags));
frames.forEach(({ frame, spriteSourceSize, duration }, number) => {
  const sprite = new PNG({ width: frame.w, height: frame.h });
  PNG.bitblt(page, sprite, frame.x, frame.y, frame.w, frame.h);
  const { cels: [cel], frameDuration } = file.frames[number];
  assert.deepEqual([cel.xpos, cel.ypos, frameDuration], [spriteSourceSize.x, spriteSourceSize.y, duration]);
  assert(sprite.data.equals(cel.rawCelData));
});
console.log("The .aseprite file holds the sheet's frames and tags.");
