package query

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

var comparisonSubject = subject{word: "comparison", fields: []field{
	{word: "varied", help: "help.comparison.varied", read: func(a *asked) Value { return word(a.Comparison.Setting) }},
	{word: "scenario", help: "help.comparison.scenario", read: func(a *asked) Value { return word(a.Comparison.Scenario) }},
	{word: "variants", help: "help.comparison.variants", read: func(a *asked) Value { return list(a.Comparison.Variants, valueOfVariant) }},
	{word: "ranking", help: "help.comparison.ranking", read: func(a *asked) Value {
		return list(slices.SortedStableFunc(slices.Values(a.Comparison.Variants), func(x, y view.Variant) int {
			return cmp.Compare(y.Figures[view.Throughput], x.Figures[view.Throughput])
		}), valueOfVariant)
	}},
}}

var variantSubject = subject{word: "variant", placeholder: "V", names: variants, find: findVariant, fields: figureFields()}

func valueOfVariant(variant view.Variant) string { return variant.Value }

func variants(w *world.World) (values []string) {
	for _, variant := range w.Comparison.Variants {
		values = append(values, variant.Value)
	}
	return values
}

func findVariant(w *world.World, value string) error {
	if slices.Contains(variants(w), value) {
		return nil
	}
	return text.Suggest(text.M("query.no-variant", text.S("name", value)), value, variants(w))
}

func figureFields() (fields []field) {
	for _, figure := range view.Figures {
		fields = append(fields, field{word: string(figure), help: "help.variant." + string(figure), read: func(a *asked) Value {
			return FigureOf(&a.Comparison.Variants[slices.Index(variants(a.World), a.name)], figure)
		}})
	}
	return fields
}

// FigureOf is one figure of a variant. A length of time is in milliseconds, with a fraction where it has one.
func FigureOf(variant *view.Variant, figure view.Figure) Value {
	const microsPerMilli = 1000
	value, known := variant.Figures[figure]
	if !known || !figure.IsDuration() {
		return numberIf(value, known)
	}
	fraction := strconv.FormatInt(microsPerMilli+value%microsPerMilli, 10)[1:]
	return word(strconv.FormatInt(value/microsPerMilli, 10) + strings.TrimRight("."+fraction, ".0"))
}
