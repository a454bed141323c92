import os from "node:os";
import path from "node:path";
import { ACCOUNT, StandInServer } from "../../stand-in";
import { Environment } from "./command-runner";

export interface EnvironmentSources {
  readonly home: string;
  /** The Terraform or OpenTofu executable. */
  readonly binary: string;
  readonly cliConfig: string;
  readonly server: StandInServer;
  readonly subscriptionId: string;
}

/** The whole environment of every command, so that none can pick up a developer's Azure login or plugin cache. */
export function cleanEnvironment({ home, binary, cliConfig, server, subscriptionId }: EnvironmentSources): Environment {
  return {
    HOME: home,
    TMPDIR: os.tmpdir(),
    PATH: [path.dirname(binary), path.dirname(process.execPath), "/usr/bin", "/bin"].join(path.delimiter),

    TERRAFORM_BINARY_NAME: binary,
    TF_CLI_CONFIG_FILE: cliConfig,
    TF_INPUT: "false",
    CDKTF_DISABLE_PLUGIN_CACHE_ENV: "true",

    ARM_METADATA_HOSTNAME: server.host,
    SSL_CERT_FILE: server.certificateFile,
    // Otherwise Go also trusts the system's authorities, and so the real Azure.
    SSL_CERT_DIR: home,

    ARM_TENANT_ID: ACCOUNT.tenantId,
    ARM_SUBSCRIPTION_ID: subscriptionId,
    ARM_CLIENT_ID: ACCOUNT.clientId,
    ARM_CLIENT_SECRET: ACCOUNT.clientSecret,
    ARM_USE_MSI: "false",
    ARM_USE_CLI: "false",
    ARM_USE_OIDC: "false",
    ARM_RESOURCE_PROVIDER_REGISTRATIONS: "none",
    GO_AZURE_SDK_SKIP_POLLING_DELAY: "true",

    // No update checks, telemetry or spinners.
    CI: "1",
    CHECKPOINT_DISABLE: "1",
    DISABLE_VERSION_CHECK: "true",
    npm_config_update_notifier: "false",
  };
}
