package main

import (
	"image"
	"slices"
	"unicode"

	"github.com/go-fonts/dejavu/dejavusans"
	"github.com/go-fonts/liberation/liberationsansbold"
	"github.com/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// fonts holds Liberation Sans, which has the widths that the layout assumes, and DejaVu Sans for the marks that it lacks.
type fonts struct {
	regular, bold, fallback *opentype.Font
	faces                   map[faceKey]font.Face
	// missing lists the characters that none of them has.
	missing []rune
}

type faceKey struct {
	font *opentype.Font
	size float64
}

func newFonts() (*fonts, error) {
	var parsed []*opentype.Font
	for _, file := range [][]byte{liberationsansregular.TTF, liberationsansbold.TTF, dejavusans.TTF} {
		one, err := opentype.Parse(file)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, one)
	}
	return &fonts{regular: parsed[0], bold: parsed[1], fallback: parsed[2], faces: map[faceKey]font.Face{}}, nil
}

func (f *fonts) faceFor(char rune, size float64, isBold bool) (font.Face, error) {
	key := faceKey{f.regular, size}
	if isBold {
		key.font = f.bold
	}
	if !hasGlyph(key.font, char) || char == '◐' { // Liberation draws this mark without its outline.
		key.font = f.fallback
		if !hasGlyph(key.font, char) && !slices.Contains(f.missing, char) {
			f.missing = append(f.missing, char)
		}
	}
	if face, isMade := f.faces[key]; isMade {
		return face, nil
	}
	face, err := opentype.NewFace(key.font, &opentype.FaceOptions{Size: size, DPI: 72})
	f.faces[key] = face
	return face, err
}

func hasGlyph(in *opentype.Font, char rune) bool {
	index, err := in.GlyphIndex(nil, char)
	return err == nil && index != 0
}

// text paints a span within the width that the layout gave it, closing up the letters if they need more.
func (c *canvas) text(step *operation, pen *pen) error {
	type glyph struct {
		char   rune
		face   font.Face
		offset float64
	}
	var glyphs []glyph
	width := 0.0
	for _, char := range norm.NFC.String(step.Text) {
		if unicode.In(char, unicode.Variation_Selector, unicode.Join_Control) {
			continue
		}
		face, err := c.fonts.faceFor(char, pen.fontSize*c.scale, pen.isBold)
		if err != nil {
			return err
		}
		advance, _ := face.GlyphAdvance(char)
		glyphs = append(glyphs, glyph{char, face, width})
		width += float64(advance) / 64
	}
	squeeze := min(step.Width*c.scale/width, 1)
	x, y := c.pixel(step.At)
	x -= width * squeeze * map[string]float64{"c": 0.5, "r": 1}[step.Align]
	drawer := font.Drawer{Dst: c.image, Src: image.NewUniform(pen.stroke)}
	for _, each := range glyphs {
		drawer.Face = each.face
		drawer.Dot = fixed.Point26_6{X: fixed.Int26_6((x + each.offset*squeeze) * 64), Y: fixed.I(int(y + 0.5))}
		drawer.DrawString(string(each.char))
	}
	return nil
}
