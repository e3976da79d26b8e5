import assert from "node:assert/strict";
import test from "node:test";
import "./support.js";
import { minutesFor, suggest } from "../../src/haru_ichiban/web/js/tournament/plan.js";

test("a suggestion fits the time, and nobody has to meet twice", () => {
  for (const minutes of [60, 120, 180]) {
    for (let people = 2; people <= 256; people++) {
      const plan = suggest(people, minutes);
      assert.ok(minutesFor(plan) <= minutes, `${people} people in ${minutes} minutes`);
      assert.ok(plan.rounds >= 1 && plan.rounds <= people - 1 + (people % 2));
    }
  }
});

test("less time gives shorter games, and a few people all play all", () => {
  assert.deepEqual(suggest(16, 120), { format: "swiss", rounds: 4, pace: "whole" });
  assert.deepEqual(suggest(16, 60), { format: "swiss", rounds: 4, pace: "two" });
  assert.deepEqual(suggest(4, 120), { format: "round_robin", rounds: 3, pace: "whole" });
  assert.deepEqual(suggest(9, 0, "round_robin"), {
    format: "round_robin",
    rounds: 9,
    pace: "league",
  });
});
