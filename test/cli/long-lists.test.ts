import { checkAsJson, command, folderWith } from "../support/folders";

function subnetsSharing(prefixes: string[], count: number) {
  const subnet = {
    count,
    name: "nodes",
    resource_group_name: "group",
    virtual_network_name: "vnet${count.index}",
    address_prefixes: "${local.prefixes}",
  };
  const document = { locals: { prefixes }, resource: { azurerm_subnet: { many: subnet } } };
  return folderWith({ "main.tf.json": JSON.stringify(document) });
}

test("a long list that is wrong throughout gives three errors, each for all its resources", () => {
  const folder = subnetsSharing(
    Array.from({ length: 90_000 }, (_, n) => `wrong${n}`),
    500,
  );
  expect(command("check", folder)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(": 3 errors") });
});

test("past the limit on long lists, the rest is unchecked", () => {
  const { findings } = checkAsJson(subnetsSharing(Array(50_001).fill("10.1.0.0/24"), 1));
  expect(findings.map(({ message }) => message)).toContainEqual(expect.stringContaining("limit on long lists"));
});
