package dsl_test

import (
	"fmt"
	"testing"

	"fzfa-trace/dsl"
)

func sample(lines int) []byte {
	source := []byte(header)
	for i := range lines / 5 {
		source = fmt.Appendf(source, `fetch "ab" as r%d
deliver r%[1]d ["abacus"{origin: 0}, "about"]
expect snapshot ["abacus"{origin: 0}, "about"]
expect total 2
run all
`, i)
	}
	return source
}

func BenchmarkParse(b *testing.B) {
	for _, lines := range []int{50, 1000, 10_000, 100_000} {
		source := sample(lines)
		b.Run(fmt.Sprint(lines, " lines"), func(b *testing.B) {
			b.SetBytes(int64(len(source)))
			for b.Loop() {
				if _, diags := loader.Parse("t.trace", source); len(diags) > 0 {
					b.Fatal(diags)
				}
			}
		})
	}
}

func BenchmarkPrint(b *testing.B) {
	file, _ := loader.Parse("t.trace", sample(50))
	for b.Loop() {
		dsl.Print(file.Traces[0])
	}
}
