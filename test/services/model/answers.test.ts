import * as Either from "effect/Either"
import { expect, it } from "vitest"
import { parseAnswer } from "../../../services/model/provider.js"

it.each([
  ['<think>\nPerhaps {"a": 0}?\n</think>\n\n{"a": 1}', { a: 1 }],
  [' <thinking></thinking>\n```json\n{"a": 1}\n```\n', { a: 1 }],
  ['The prompt opened the block.\n</think>\n{"a": 1}', { a: 1 }],
  ['<think>x</think>{"a": "<think>y</think>"}', { a: "<think>y</think>" }],
  ['{"a": "</think>"}', { a: "</think>" }],
  ['```\n["</think>"]\n```', ["</think>"]],
  ["<think>x</think>", "is empty"],
  ['<think>Perhaps {"a": 0}', "ends before its reasoning does"],
])("reads %j", (text, answer) => expect(Either.merge(parseAnswer(text))).toEqual(answer))
