package codebook

import "icdesk/internal/report"

// IsNeoplasm reports whether a code is in the chapter of neoplasms, from C00 to D49.
func IsNeoplasm(code report.Code) bool { return code >= "C00" && code < "D5" }

// IsMetastasis reports whether a code is that of a secondary malignant neoplasm, from C77 to C79.
func IsMetastasis(code report.Code) bool { return code >= "C77" && code < "C80" }
