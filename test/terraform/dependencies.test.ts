import { expand } from "./support";

const waits = (body: object, more: object = {}) => {
  const { at } = expand({ ...more, resource: { toy_box: { first: {}, apart: {}, last: body } } });
  return ["apart", "first"].filter((name) => at("toy_box.last").waitsFor(at(`toy_box.${name}`)));
};

test.each([
  { in: "${resource.toy_box.first.id}" },
  { in: "box-${lower(resource.toy_box.first.id)}" },
  { depends_on: ["resource.toy_box.first"] },
  { depends_on: ["${resource.toy_box.first}"] },
])("resource.TYPE.NAME is waited for as TYPE.NAME is, in %j", (body) => {
  expect(waits(body)).toEqual(["first"]);
});

test("a block waits through a module that has no instances", () => {
  const source = { variable: { box: {} }, output: { box: { value: "${var.box}" } } };
  const module = { idle: { source, count: 0, box: "${toy_box.first.id}" } };
  expect(waits({ depends_on: ["module.idle"] }, { module })).toEqual(["first"]);
});
