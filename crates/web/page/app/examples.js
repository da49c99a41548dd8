// Made with `ninefold generate`.

export const EASY = "3.....1....1.3...974..5..68....4.52.5..3.9..6.64.1....43..9..858...7.9....7.....4";
export const HARD = "..48.....8.7..4.92.13.........7.2.4..7.3.9.6..6.4.8.........42.34.6..5.9.....73..";
export const KILLER =
  "....................................+cage:6:r1c1r2c1+cage:9:r1c2r1c3+cage:4:r1c4r2c4+cage:7:r1c5r1c6+cage:6:r2c2r2c3+cage:10:r2c5r2c6+cage:13:r3c1r3c2r3c3+cage:5:r3c4r3c5+cage:8:r3c6r4c6+cage:9:r4c1r4c2r5c2+cage:7:r4c3r5c3r6c3+cage:8:r4c4r4c5+cage:13:r5c1r6c1r6c2+cage:7:r5c4r6c4+cage:7:r5c5r6c5+cage:7:r5c6r6c6";
export const JIGSAW =
  ".9.....3..........5...7.418....63..7.....79.6.........4......7.98........17..83..+regions:122222333111112334155622334156662334155566644557664448577994988777999988777998888";
