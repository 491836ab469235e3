package marketplace

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl"
	"github.com/modctl/modctl/internal/host/plugin"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
)

const (
	iconPath    = ".claude-plugin/icon.png"
	licensePath = "LICENSE"
	// noLicense is the usual word for giving none.
	noLicense = "UNLICENSED"

	smallestIcon, largestIcon = 512, 2048
)

var licenseName = lazy.Regexp(`(?i)^licen[sc]e(\.txt|\.md)?$`)

// givenFiles returns the icon and the licence, as far as the author has them.
func givenFiles(mod *modfile.Mod) (files []outdir.File, err error) {
	if name := mod.Manifest.Icon; name != "" {
		data, err := mod.Beside(strings.ReplaceAll(name, `\`, "/"))
		if err != nil {
			return nil, fmt.Errorf("the icon: %w", err)
		}
		if size, err := png.DecodeConfig(bytes.NewReader(data)); err != nil {
			return nil, fmt.Errorf("the icon %s of %s is no PNG picture; save it as one, or leave icon out", name, mod.Path)
		} else if size.Width != size.Height || size.Width < smallestIcon || size.Width > largestIcon {
			return nil, fmt.Errorf("the icon %s of %s has %d by %d pixels, and must be a square of %d to %d", name, mod.Path, size.Width, size.Height, smallestIcon, largestIcon)
		} else if _, err := png.Decode(bytes.NewReader(data)); err != nil {
			return nil, fmt.Errorf("the icon %s of %s is damaged; save it again", name, mod.Path)
		}
		files = append(files, outdir.File{Path: iconPath, Data: data})
	}
	entries, _ := os.ReadDir(filepath.Dir(mod.Path)) // The manifest has just been read from it.
	for _, entry := range entries {
		if mod.HasFolder() && licenseName().MatchString(entry.Name()) {
			data, err := mod.Beside(entry.Name())
			return append(files, outdir.File{Path: licensePath, Data: data}), err
		}
	}
	return files, nil
}

// withDefaults adds an icon and a licence where the author has given none.
func withDefaults(given []outdir.File, l plugin.Listing) []outdir.File {
	files := slices.Clone(given)
	if !has(files, iconPath) {
		files = append(files, outdir.File{Path: iconPath, Data: drawIcon(l.Name)})
	}
	if !has(files, licensePath) {
		files = append(files, outdir.File{Path: licensePath, Data: []byte(licenseText(l.License, l.Author.Name))})
	}
	return files
}

// licenseText has no year, so that it is the same whenever it is written.
func licenseText(license, holder string) string {
	notice := "Copyright (c) " + prose.Line(holder) + "\n\n"
	switch {
	case strings.EqualFold(license, "MIT"):
		_, terms, _ := strings.Cut(modctl.License, "\n\nPermission")
		return "MIT License\n\n" + notice + "Permission" + terms
	case license == noLicense:
		return notice + "All rights reserved. The author has named no licence for this mod.\n"
	}
	return notice + "This mod may be used under these terms: " + prose.Line(license) + "\n"
}

var iconColors = []color.RGBA{
	{0x2f, 0x5d, 0xa8, 0xff}, {0x1d, 0x78, 0x6b, 0xff}, {0x8a, 0x3f, 0x8f, 0xff}, {0xb4, 0x4a, 0x2e, 0xff},
	{0x55, 0x4c, 0xb8, 0xff}, {0x3f, 0x72, 0x2a, 0xff}, {0xa8, 0x33, 0x5b, 0xff}, {0x3d, 0x52, 0x66, 0xff},
}

// drawIcon makes a mirrored pattern of squares from a name.
func drawIcon(name string) []byte {
	const cells, cell, margin = 5, 64, (smallestIcon - 5*64) / 2
	sum := sha256.Sum256([]byte(name))
	palette := color.Palette{iconColors[int(sum[0])%len(iconColors)], color.White}
	icon := image.NewPaletted(image.Rect(0, 0, smallestIcon, smallestIcon), palette)
	for row := range cells {
		for column := range cells {
			if sum[1+row*cells+min(column, cells-1-column)]%2 == 0 {
				square := image.Rect(0, 0, cell, cell).Add(image.Pt(margin+column*cell, margin+row*cell))
				draw.Draw(icon, square, image.White, image.Point{}, draw.Src)
			}
		}
	}
	var data bytes.Buffer
	_ = png.Encode(&data, icon) // A buffer takes anything.
	return data.Bytes()
}
