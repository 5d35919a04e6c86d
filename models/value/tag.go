package value

import "slices"

// With several sources, fzfa ends each candidate in the invisible character
// TagBase plus the source's index. Traces show that character as the property TagKey.
const (
	TagBase = 0x100000
	TagKey  = "tag"
)

// Tagged returns candidate as the source with the given index offers it.
func Tagged(candidate Value, source int) Value {
	return Text(candidate.Text(), append(slices.Clip(candidate.Fields()), Entry(TagKey, Int(source)))...)
}
