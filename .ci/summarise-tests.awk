# Cuts the output of "go test -v" down to that of "go test", then lists the skipped tests.

/^=== (RUN|PAUSE|CONT|NAME) / { test = $3; next }
/^ *--- PASS: / { delete output[$3]; test = ""; next }
/^ *--- FAIL: / { printf "%s\n%s", $0, output[$3]; delete output[$3]; test = ""; next }
/^ *--- SKIP: / {
  lines = split(output[$3], logged, "\n")
  skipped = skipped "  " $3 "\n" (lines > 1 ? logged[lines - 1] "\n" : "")
  delete output[$3]
  test = ""
  next
}
/^(ok  |FAIL)\t/ {
  # A panic or a timeout leaves tests without a verdict.
  for (unfinished in output) printf "%s did not finish:\n%s", unfinished, output[unfinished]
  split("", output)
  test = ""
}
/^(PASS|FAIL)$/ || /\[no test files\]$/ { next }
test != "" { output[test] = output[test] $0 "\n"; next }
{ print; fflush() }

END {
  if (skipped == "") exit
  printf "\nSkipped tests:\n%s", skipped
  if (ENVIRON["FZFA_TRACE_REQUIRE_TOOLS"] == "1") {
    print "A skipped test is a failure under FZFA_TRACE_REQUIRE_TOOLS=1."
    exit 1
  }
}
