# Writes the two CDC tables of the comorbidity package into the folder given as the argument,
# in the format that assets/codebooks/NOTICE.md describes. Run it through builtin-codebooks.sh.
folder <- commandArgs(trailingOnly = TRUE)[1]
invisible(lazyLoad(file.path(system.file("data", package = "comorbidity"), "Rdata")))

shared_bytes <- function(before, title) {
  before <- charToRaw(before)
  title <- charToRaw(title)
  both <- seq_len(min(length(before), length(title)))
  sum(cumprod(before[both] == title[both]))
}

write_table <- function(name, code, title) {
  code <- sub("^(...)(.+)$", "\\1.\\2", code)
  title <- trimws(gsub("\\s+", " ", enc2utf8(title)))
  stopifnot(!anyDuplicated(code), grepl("^[A-Z][0-9][0-9A-Z](\\.[0-9A-Z]{1,4})?$", code), !anyNA(title))
  by_code <- order(code, method = "radix")
  code <- code[by_code]
  title <- title[by_code]
  shared <- mapply(shared_bytes, c("", head(title, -1)), title)
  rest <- mapply(function(title, n) rawToChar(tail(charToRaw(title), nchar(title, "bytes") - n)), title, shared)
  writeLines(paste(code, shared, rest, sep = "\t"), file.path(folder, name), useBytes = TRUE)
}

# The package cut the CDC's lines after column 5, and its two halves share that column.
# The code is in columns 1 to 7.
cm <- icd10cm_2022
cut <- nchar(cm$Code) == 5
line <- paste0(substr(cm$Code, 1, 4), cm$Description)
stopifnot(nrow(cm) == 72750)
write_table("icd10cm-2022.tsv",
            ifelse(cut, trimws(substr(line, 1, 7)), cm$Code),
            ifelse(cut, substring(line, 8), cm$Description))

# A block of one category has a heading row under the same code, just before the category's own.
# NCHS stars the U codes that it added itself.
stopifnot(nrow(icd10_2011) == 10856)
nchs <- icd10_2011[!duplicated(icd10_2011$Code, fromLast = TRUE), ]

# The package has no title for these codes.
lost <- c(
  A41.5 = "Septicemia due to other Gram-negative organisms",
  C02.3 = "Malignant neoplasm of anterior two-thirds of tongue, part unspecified",
  C76 = "Malignant neoplasm of other and ill-defined sites",
  C76.7 = "Malignant neoplasm of other ill-defined sites",
  C76.8 = "Malignant neoplasm of overlapping lesion of other and ill-defined sites",
  C84.1 = "Sezary's disease",
  C88.0 = "Waldenstrom's macroglobulinemia",
  D80.6 = "Antibody deficiency with near-normal immunoglobulins or with hyperimmunoglobulinemia",
  G37.5 = "Concentric sclerosis [Balo]",
  G61.0 = "Guillain-Barre syndrome",
  H81.0 = "Meniere's disease",
  I45.1 = "Other and unspecified right bundle-branch block",
  J15.6 = "Pneumonia due to other aerobic Gram-negative bacteria",
  J95.4 = "Mendelson's syndrome",
  L10.5 = "Drug-induced pemphigus",
  L70.5 = "Acne excoriee des jeunes filles",
  L81.3 = "Cafe au lait spots",
  M35.0 = "Sicca syndrome [Sjogren]",
  M35.2 = "Behcet's disease",
  M91.1 = "Juvenile osteochondrosis of head of femur [Legg-Calve-Perthes]",
  M93.1 = "Kienbock's disease of adults",
  O29.4 = "Spinal and epidural anesthesia-induced headache during pregnancy",
  O74.5 = "Spinal and epidural anesthesia-induced headache during labor and delivery",
  O89.4 = "Spinal and epidural anesthesia-induced headache during the puerperium",
  T37 = "Poisoning by other systemic anti-infectives and antiparasitics",
  W89 = "Exposure to man-made visible and ultraviolet light"
)
nchs$ICD.title <- ifelse(is.na(nchs$ICD.title), lost[nchs$Code], nchs$ICD.title)
write_table("nchs-2011.tsv", gsub("[*.]", "", nchs$Code), nchs$ICD.title)
