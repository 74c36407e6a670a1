// Lists the errors and the clean-ups on offer. Usage: node promise.mjs [DIRECTORY]
import { check, findingsOf } from "dochygiene"

const report = await check({ directory: process.argv[2] })

for (const { severity, path, line, message } of findingsOf(report))
  if (severity === "error") console.log(`${path}:${line}: ${message}`)
for (const { op_type, path, safety_tier } of report.entries) console.log(`${op_type} ${path} (${safety_tier})`)
