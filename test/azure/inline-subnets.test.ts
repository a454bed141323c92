import { cluster, NETWORK, repository, vnet } from "../estate/support";

const DYNAMIC = `
  dynamic "subnet" {
    for_each = { a = "10.1.2.0/26", b = "10.1.10.0/27" }
    content {
      name             = subnet.key
      address_prefixes = [subnet.value]
    }
  }
  subnet {
    name             = "c"
    address_prefixes = ["10.1.1.0/28"]
  }`;
const SUBNETS = "azurerm_virtual_network.this.subnet";

const overflowing = (network: string, subnetId: string) =>
  repository({ "main.tf": network + cluster({ subnetId, nodes: 9 }) })
    .check()
    .errors.map(({ message }) => message.split(" ")[0]);

// `terraform console` puts a set of such objects in the order c, b, a.
test.each([
  [`{ for one in ${SUBNETS} : one.name => one.id }["a"]`, "10.1.2.0/26"],
  [`one([for one in ${SUBNETS} : one.id if one.name == "b"])`, "10.1.10.0/27"],
  [`${SUBNETS}.*.id[0]`, "10.1.1.0/28"],
  [`tolist(${SUBNETS})[1].id`, "10.1.10.0/27"],
])("%s is the inline subnet %s", (subnetId, range) => {
  expect(overflowing(vnet("vnet", "10.1.0.0/16", DYNAMIC), subnetId)).toEqual([range]);
});

test("the order of inline subnets is unknown while a range is", () => {
  const network = `variable "range" {}${vnet("vnet", "10.1.0.0/16", DYNAMIC.replace('"10.1.10.0/27"', "var.range"))}`;
  expect(overflowing(network, `${SUBNETS}.*.id[0]`)).toEqual([]);
});

test("a reference may start with resource", () => {
  expect(overflowing(NETWORK, "resource.azurerm_subnet.nodes.id")).toEqual(["10.1.0.0/24"]);
});
