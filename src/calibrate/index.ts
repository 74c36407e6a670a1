export { type Calibration, calibrate } from "./calibrate.js"
export type { CalibrateOptions } from "./choice.js"
