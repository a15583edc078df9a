"""What each download holds."""

import os
import re
import struct
import subprocess
import unittest
from pathlib import Path

from downloads import TESTDATA, Case, download, output_of

LINKED = {"zlib1g", "libpng", "libdeflate", "libyajl", "libexpat1", "libcsv", "libgif", "libwebp",
          "libzstd", "libstb", "LGPL-2.1", "RELINKING"}
HIT = ("--expect", "hit", TESTDATA / "ship.png", TESTDATA / "rock.png@40,25")


class Archives(Case):
    def test_each_carries_the_licences_of_what_it_links(self):
        for glob in ("*-windows-*.zip", "*-macos-*.tar.gz", "*-linux-*.tar.gz", "*.tgz"):
            folder = self.unpacked(glob)
            self.assertIn("MIT", (folder / "LICENSE").read_text())
            self.assertLessEqual(LINKED, {path.name for path in (folder / "licenses").iterdir()}, glob)

    def test_linux_needs_no_library(self):
        command = self.unpacked("*-linux-*.tar.gz") / "spritehit"
        self.assertNotIn("NEEDED", output_of("readelf", "--dynamic", command))
        self.assertIn("69 pixels", output_of(command, *HIT))

    def test_windows_needs_only_its_own_libraries(self):
        headers = output_of("x86_64-w64-mingw32-objdump", "-p", self.unpacked("*.zip") / "spritehit.exe")
        self.assertEqual(set(re.findall(r"DLL Name: (\w+)", headers.replace("KERNEL", "kernel"))),
                         {"kernel32", "msvcrt"})

    def test_macos_is_an_arm_program_that_needs_only_the_system(self):
        program = (self.unpacked("*-macos-*.tar.gz") / "spritehit").read_bytes()
        mach_o_64, arm64, executable = 0xFEEDFACF, 0x0100000C, 2
        self.assertEqual(struct.unpack_from("<II4xI", program), (mach_o_64, arm64, executable))
        self.assertEqual(set(re.findall(rb"[\w/.]+\.dylib", program)), {b"/usr/lib/libSystem.B.dylib"})

    @unittest.skipIf(Path("/usr/bin/spritehit").exists(), "it would remove the one that is installed")
    def test_the_deb_installs_and_leaves_nothing(self):
        dpkg = (*(["sudo"] if os.geteuid() else []), "dpkg")
        try:
            output_of(*dpkg, "--install", download("*.deb"))
            listed = output_of("dpkg", "--listfiles", "spritehit").splitlines()
            files = [path for path in listed if os.path.isfile(path)]
            self.assertIn("69 pixels", output_of("/usr/bin/spritehit", *HIT))
            self.assertIn("/usr/share/doc/spritehit/copyright", listed)
            self.assertIn("/usr/share/man/man1/spritehit.1.gz", listed)
        finally:
            subprocess.run([*dpkg, "--purge", "spritehit"], check=True, stdout=subprocess.DEVNULL)
        self.assertEqual([path for path in files if os.path.lexists(path)], [])
