# Empty, so that tflint runs its bundled rules with their defaults, whatever ~/.tflint.hcl says.
