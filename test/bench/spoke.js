/** The inputs of the nth cluster, for the library and its twin alike. */
exports.spoke = (n) => {
  const [second, third] = [1 + (n >> 4), (n & 15) * 16];
  return {
    name: `aks${n}`,
    resourceGroupName: `group${n}`,
    space: `10.${second}.${third}.0/20`,
    nodes: `10.${second}.${third}.0/21`,
    firewall: `10.${second}.${third + 15}.4`,
    windowsAdmin: { username: "aksadmin", password: "${var.password}" },
  };
};
