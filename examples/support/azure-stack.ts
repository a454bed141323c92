import { AzurermProvider } from "@cdktf/provider-azurerm/lib/provider";
import { ResourceGroup } from "@cdktf/provider-azurerm/lib/resource-group";
import { TerraformStack } from "cdktf";
import type { Construct } from "constructs";

/** What every example starts from: the provider, and a resource group named after the stack. */
export class AzureStack extends TerraformStack {
  readonly placement: { readonly resourceGroupName: string; readonly location: string };

  constructor(scope: Construct, id: string) {
    super(scope, id);
    new AzurermProvider(this, "azurerm", { features: [{}] });
    // The bindings pin exactly 4.55.0.
    this.addOverride("terraform.required_providers.azurerm.version", ">= 4.55.0, < 5.0.0");

    const location = "westeurope";
    const group = new ResourceGroup(this, "group", { name: id, location });
    this.placement = { resourceGroupName: group.name, location };
  }
}
