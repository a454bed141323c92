import { defineTrafficRule } from "./traffic-rule";

export const forwardedTraffic = defineTrafficRule({
  id: "forwarded-traffic",
  summary: "A peering that does not accept what an appliance forwards",
  severities: ["warning", "note"],
  why: "What an appliance in a hub sends into a spoke has a source outside the hub, and so is forwarded traffic. That includes the replies to the spoke's own requests. The spoke's half of the peering decides whether to accept it. Gateway transit does not need the setting. It is a warning, since one of Microsoft's pages says that such traffic is dropped, and another that only the VirtualNetwork tag changes. It is a note when all that is forwarded is the replies that an Azure Firewall in view passes back, as published designs run that way.",
  fix: "Set allow_forwarded_traffic on the spoke's half.",
  sources: ["azure-peering"],
  example: ({ forcedTunnel, peer, resource, route }) => ({
    given: [forcedTunnel, peer("hub", "10.50.0.0/22"), route("default", "0.0.0.0/0", "10.50.0.4")],
    wrong: resource("virtual_network_peering", "to_hub", { allow_forwarded_traffic: false }),
    show: ["hub.address_space", "next_hop_in_ip_address"],
  }),
});
