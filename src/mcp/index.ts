export { applyTool, previewTool } from "./clean-tools.js"
export { checkTool, explainTool } from "./hygiene-tools.js"
export { serve } from "./server.js"
