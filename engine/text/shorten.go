package text

// Shorten keeps the start of a list that is too long for a sentence, and counts the rest.
func Shorten(list []Message) []Message {
	const named = 6
	if len(list) <= named {
		return list
	}
	return append(list[:named:named], M("list.more", N("count", len(list)-named)))
}
