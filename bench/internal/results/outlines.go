package results

import (
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	plotfont "gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// An outlining canvas draws text that is not ASCII as shapes, since gonum's PDF would show each of its bytes as a letter.
type outlining struct{ vg.CanvasWriterTo }

func (c outlining) FillString(face plotfont.Face, at vg.Point, text string) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		c.CanvasWriterTo.FillString(face, at, text)
		return
	}
	em := fixed.Int26_6(face.Face.UnitsPerEm())
	scale := face.Font.Size / vg.Length(em)
	for _, r := range text {
		// For a letter that the font lacks, these give its empty box.
		glyph, _ := face.Face.GlyphIndex(nil, r)
		segments, _ := face.Face.LoadGlyph(nil, glyph, em, nil)
		advance, _ := face.Face.GlyphAdvance(nil, glyph, em, font.HintingNone)
		if len(segments) > 0 {
			c.Fill(outline(segments, at, scale))
		}
		at.X += vg.Length(advance) * scale
	}
}

// outline places a TrueType glyph, whose curves are all quadratic.
func outline(segments sfnt.Segments, at vg.Point, scale vg.Length) (path vg.Path) {
	place := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(scale))
	}
	for _, s := range segments {
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(place(s.Args[0]))
		case sfnt.SegmentOpLineTo:
			path.Line(place(s.Args[0]))
		case sfnt.SegmentOpQuadTo:
			path.QuadTo(place(s.Args[0]), place(s.Args[1]))
		}
	}
	return path
}
