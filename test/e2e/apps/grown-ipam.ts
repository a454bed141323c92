// The IPAM example with one more subnet. With RAISED set, its node subnet also asks for twice the addresses.
import { app, network } from "../../../examples/ipam";

network.addSubnet("admin", { addressCount: 64 });
if (process.env.RAISED) network.subnet("nodes").resource.ipAddressPool.numberOfIpAddresses = "512";

app.synth();
