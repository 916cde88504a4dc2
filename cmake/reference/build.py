#!/usr/bin/env python3
"""Builds the API reference into the folder given, and fails if a public name has no comment.

No comment is needed on private members, namespaces, constructors without parameters, copies, moves, destructors,
or anything defaulted or deleted. Overloads with the same parameters, such as a const and a non-const getter,
share one comment.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]


def run_doxygen(output):
    """Returns Doxygen's warnings, such as those about a comment that it cannot read."""
    for folder in ("html", "xml"):
        shutil.rmtree(output / folder, ignore_errors=True)
    output.mkdir(parents=True, exist_ok=True)
    config = (ROOT / "include/tactica/core/config.hpp").read_text(encoding="utf-8")
    version = ".".join(re.findall(r"define TACTICA_VERSION_\w+ (\d+)", config))
    environment = {**os.environ, "TACTICA_REFERENCE": str(output), "TACTICA_VERSION": version}
    run = subprocess.run(["doxygen", "cmake/reference/Doxyfile"], cwd=ROOT, env=environment,
                         stderr=subprocess.PIPE, text=True, check=False)
    if run.returncode != 0:
        sys.exit(run.stderr or "Doxygen failed")
    # It cannot place a specialisation of a standard template, which the reference leaves out anyway.
    return [line for line in run.stderr.splitlines() if line and "scope for class std::" not in line]


def text_of(element):
    return "" if element is None else "".join(element.itertext()).strip()


def has_comment(element):
    return bool(text_of(element.find("briefdescription")) or text_of(element.find("detaileddescription")))


def signature(member):
    return member.findtext("name"), tuple(text_of(type) for type in member.findall("param/type"))


def explains_itself(member, scope):
    name, parameters = signature(member)
    if re.search(r"=\s*(default|delete)$", member.findtext("argsstring") or "") or name.startswith("~"):
        return True
    own_type = scope.split("<")[0].split("::")[-1]
    is_copy = len(parameters) == 1 and re.fullmatch(rf"(const )?{own_type} ?&?&?", parameters[0])
    return name in (own_type, "operator=") and (not parameters or is_copy)


def is_public(member):
    is_friend_type = member.get("kind") == "friend" and not member.findtext("argsstring")
    return member.get("prot") != "private" and not is_friend_type and "detail::" not in member.findtext("name")


def undocumented_in(compound):
    """Yields each name that lacks a comment, after the element that has its location."""
    kind, scope = compound.get("kind"), compound.findtext("compoundname")
    if kind in ("class", "struct", "union", "concept") and not has_comment(compound):
        yield compound, scope
    prefix = "" if kind == "file" else scope + "::"
    members = [member for member in compound.iter("memberdef") if is_public(member)]
    documented = {signature(member) for member in members if has_comment(member)}
    for member in members:
        name = prefix + member.findtext("name")
        if signature(member) not in documented and not explains_itself(member, scope):
            yield member, name
        for value in member.findall("enumvalue"):
            if not has_comment(value):
                yield member, name + "::" + value.findtext("name")


def public_compounds(xml):
    """The classes, concepts, namespaces and files, less private classes and whatever is inside them."""
    compounds = [found for file in xml.glob("*.xml") for found in ElementTree.parse(file).iter("compounddef")]
    hidden = tuple(found.findtext("compoundname") + "::" for found in compounds if found.get("prot") == "private")
    return [found for found in compounds if not (found.findtext("compoundname") + "::").startswith(hidden)]


def main():
    output = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build/docs").resolve()
    faults = run_doxygen(output)
    compounds = public_compounds(output / "xml")
    if not any(compound.findtext("compoundname") == "tactica::Error" for compound in compounds):
        sys.exit("Doxygen did not find the library's names")
    missing = set()
    for compound in compounds:
        for element, name in undocumented_in(compound):
            location = element.find("location")
            missing.add((location.get("file"), int(location.get("line")), name))
    faults += [f"include/{file}:{line}: {name} has no comment" for file, line, name in sorted(missing)]
    if faults:
        sys.exit("\n".join(faults) + f"\nFaults in the reference: {len(faults)}")
    print(f"The reference is at {output / 'html/index.html'}")


if __name__ == "__main__":
    main()
