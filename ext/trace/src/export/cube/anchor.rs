//! anchor.xml: the metrics, the program and the system.

use std::io::Result;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::system::Group;
use super::tree::Tree;
use super::{Metric, Source};
use crate::export::printable;
use crate::{Recording, Role};

struct Xml(Writer<Vec<u8>>);

impl Xml {
    /// An element with attributes, then `fields` that hold only text, then whatever `rest` adds.
    fn element(
        &mut self,
        name: &str,
        attributes: &[(&str, &str)],
        fields: &[(&str, &str)],
        rest: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut start = quick_xml::events::BytesStart::new(name);
        attributes.iter().for_each(|(key, value)| start.push_attribute((*key, printable(value).as_str())));
        self.0.write_event(Event::Start(start.borrow()))?;
        for (field, text) in fields {
            self.0.create_element(*field).write_text_content(BytesText::new(&printable(text)))?;
        }
        rest(self)?;
        self.0.write_event(Event::End(start.to_end()))
    }

    fn leaf(&mut self, name: &str, attributes: &[(&str, &str)], fields: &[(&str, &str)]) -> Result<()> {
        self.element(name, attributes, fields, |_| Ok(()))
    }
}

pub(super) fn write(
    recording: &Recording,
    metrics: &[Metric<'_>],
    tree: &Tree,
    groups: &[Group<'_>],
) -> Result<Vec<u8>> {
    let mut xml = Xml(Writer::new(Vec::new()));
    xml.0.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.element("cube", &[("version", "4.4")], &[], |xml| {
        xml.leaf("attr", &[("key", "Creator"), ("value", "clverbs")], &[])?;
        xml.element("doc", &[], &[("mirrors", "")], |_| Ok(()))?;
        xml.element("metrics", &[], &[], |xml| {
            metrics.iter().enumerate().try_for_each(|(id, own)| metric(xml, id, own))
        })?;
        xml.element("program", &[], &[], |xml| {
            regions(xml, recording)?;
            call_path(xml, tree, &tree.rows_depth_first(), 0, recording.regions.len())
        })?;
        xml.element("system", &[], &[], |xml| system(xml, groups).and_then(|()| xml.leaf("topologies", &[], &[])))
    })?;
    Ok(xml.0.into_inner())
}

fn metric(xml: &mut Xml, id: usize, metric: &Metric<'_>) -> Result<()> {
    let kind = if metric.is_inclusive() { "INCLUSIVE" } else { "EXCLUSIVE" };
    let dtype = if metric.source == Source::Time { "DOUBLE" } else { "UINT64" };
    let fields = [
        ("disp_name", metric.title),
        ("uniq_name", metric.name),
        ("dtype", dtype),
        ("uom", metric.unit),
        ("url", ""),
        ("descr", metric.title),
    ];
    xml.leaf("metric", &[("id", &id.to_string()), ("type", kind)], &fields)
}

/// The root's region comes after the recording's.
fn regions(xml: &mut Xml, recording: &Recording) -> Result<()> {
    let mut region = |id: usize, name: &str, (paradigm, role), file: &str, line: i64| {
        let attributes = [("id", &*id.to_string()), ("mod", file), ("begin", &*line.to_string()), ("end", "-1")];
        xml.leaf(
            "region",
            &attributes,
            &[
                ("name", name),
                ("mangled_name", name),
                ("paradigm", paradigm),
                ("role", role),
                ("url", ""),
                ("descr", ""),
            ],
        )
    };
    for (id, own) in recording.regions.iter().enumerate() {
        let kind = match own.role {
            Role::User => ("user", "code"),
            Role::Method => ("compiler", "function"),
            Role::OpenclCall => ("opencl", "wrapper"),
            Role::RdmaCall | Role::Wait => ("libwrap", "wrapper"),
            Role::MpiCall => ("mpi", "function"),
            Role::Kernel => ("opencl", "function"),
            Role::Upload | Role::Download | Role::Command => ("opencl", "data transfer"),
        };
        region(id, &own.name, kind, own.file.as_deref().unwrap_or(""), own.line.map_or(-1, i64::from))?;
    }
    region(recording.regions.len(), "(all)", ("measurement", "artificial"), "", -1)
}

fn call_path(xml: &mut Xml, tree: &Tree, ids: &[usize], path: usize, root_region: usize) -> Result<()> {
    let own = &tree.paths[path];
    let attributes = [("id", &*ids[path].to_string()), ("calleeId", &*own.region.unwrap_or(root_region).to_string())];
    xml.element("cnode", &attributes, &[], |xml| {
        own.children.iter().try_for_each(|child| call_path(xml, tree, ids, *child, root_region))
    })
}

fn system(xml: &mut Xml, groups: &[Group<'_>]) -> Result<()> {
    let host = |group: &Group<'_>| group.process.profile.origin.host.clone();
    let mut next = [0, 0];
    xml.element("systemtreenode", &[("Id", "0")], &[("name", "machine"), ("class", "machine")], |xml| {
        (1..).zip(groups.chunk_by(|one, other| host(one) == host(other))).try_for_each(|(id, local): (u32, _)| {
            xml.element(
                "systemtreenode",
                &[("Id", &id.to_string())],
                &[("name", &host(&local[0])), ("class", "node")],
                |xml| local.iter().try_for_each(|group| location_group(xml, group, &mut next)),
            )
        })
    })
}

/// `next` has the ids of the next group and the next location.
fn location_group(xml: &mut Xml, group: &Group<'_>, next: &mut [usize; 2]) -> Result<()> {
    let Group { process, device, columns } = group;
    let (name, kind, location_kind) = match device {
        Some(device) => (
            format!("{} of {}", process.profile.devices[*device].name, process.name),
            "accelerator",
            "accelerator stream",
        ),
        None => (process.name.clone(), "process", "thread"),
    };
    let [id, first] = std::mem::replace(next, [next[0] + 1, next[1] + columns.len()]);
    let rank = process.profile.origin.rank.to_string();
    xml.element(
        "locationgroup",
        &[("Id", &id.to_string())],
        &[("name", &name), ("rank", &rank), ("type", kind)],
        |xml| {
            columns.iter().enumerate().try_for_each(|(index, column)| {
                let fields = [("name", &*column.name), ("rank", &*index.to_string()), ("type", location_kind)];
                xml.leaf("location", &[("Id", &(first + index).to_string())], &fields)
            })
        },
    )
}
