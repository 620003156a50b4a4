"""Prints, as JSON, what other projects' readers find in exports: read.py otf2|cube|tau PATH..."""

import json
import sys


def read_otf2(path):
    import otf2

    def word(enum):
        return str(enum).split(".")[-1]

    def mpi_fields(event):
        plain = ["sender", "receiver", "msg_tag", "msg_length", "root", "size_sent", "size_received"]
        fields = {name: getattr(event, name) for name in plain if hasattr(event, name)}
        if hasattr(event, "communicator"):
            fields["communicator"] = event.communicator.name
        if hasattr(event, "collective_op"):
            fields["collective_op"] = word(event.collective_op)
        return fields

    with otf2.reader.open(f"{path}/traces.otf2") as trace:
        known = trace.definitions
        locations = {
            own: {"name": own.name, "type": word(own.type), "group": own.group.name,
                  "group_type": word(own.group.location_group_type), "count": own.number_of_events, "events": []}
            for own in known.locations
        }
        for location, event in trace.events:
            region = event.region.name if hasattr(event, "region") else None
            locations[location]["events"].append(
                {"kind": type(event).__name__, "time": event.time, "region": region, **mpi_fields(event)})
        communicators = {own.name: [member.group.name for member in own.group.members] for own in known.comms}
        return {"resolution": trace.timer_resolution, "length": known.clock_properties.trace_length,
                "locations": list(locations.values()), "communicators": communicators}


def read_cube(path):
    from pycubexr import CubexParser

    with CubexParser(path) as cube:
        values = {metric.name: cube.get_metric_values(metric) for metric in cube.get_metrics()}

        def rows(cnode, callers):
            names = [*callers, cube.get_region(cnode).name or ""]
            yield {"path": names, **{name: own.cnode_values(cnode).tolist() for name, own in values.items()}}
            for child in cnode.get_children():
                yield from rows(child, names)

        (root,) = cube.get_root_cnodes()
        locations = [{"name": own.name, "type": own.type} for own in cube.get_locations()]
        units = {metric.name: metric.units for metric in cube.get_metrics()}
        return {"locations": locations, "units": units, "rows": list(rows(root, []))}


def read_tau(path):
    import hatchet

    table = hatchet.GraphFrame.from_tau(path).dataframe.reset_index()
    return [
        {"path": [node.frame["name"] for node in row["node"].path()], "node": row.get("rank", 0),
         "thread": row.get("thread", 0), "exclusive": row["time"], "inclusive": row["time (inc)"],
         "calls": row["Calls"]}
        for row in table.to_dict("records") if row["Calls"] > 0
    ]


read = {"otf2": read_otf2, "cube": read_cube, "tau": read_tau}[sys.argv[1]]
json.dump([read(path) for path in sys.argv[2:]], sys.stdout)
