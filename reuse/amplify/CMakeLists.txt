saber_library(amplify USES saber_writing saber_ir_protocol PRIVATELY saber_index fmt::fmt)
