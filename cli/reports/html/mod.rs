//! A run's results as one page that needs no other file.

mod pictures;
mod plots;

use gridwright_check::{Record, Verdict};

use self::pictures::Sprites;
use super::escape::escape_html;
use super::findings::INTERRUPTED;
use super::phrases;
use crate::genres::for_genre_of;
use crate::shared::run::Run;
use crate::shared::text::place;

/// After this many pictures, only levels with problems get one, until there are twice as many.
const MAX_PICTURES: usize = 2000;

pub(crate) fn page(run: &Run) -> String {
    let (results, mut sprites, mut pictures) = (&run.results, Sprites::default(), 0);
    let mut body: String = results
        .errors
        .iter()
        .map(|error| error.text())
        .chain(results.interrupted.then(|| INTERRUPTED.into()))
        .map(|text| format!("<p class=error>{}</p>\n", escape_html(&text)))
        .collect();
    if let Some(changes) = &results.changes {
        let items: String = changes
            .iter()
            .map(|change| {
                format!(
                    "<li>{}: {}</li>",
                    escape_html(&change.file),
                    escape_html(&change.to_string())
                )
            })
            .collect();
        body += &format!(
            "<h2>Against the baseline</h2><ul>{}</ul>\n",
            if items.is_empty() { "<li>Nothing changed.</li>" } else { &items }
        );
    }
    for records in results.levels.chunk_by(|one, next| one.file == next.file) {
        run.source(&records[0]).inspect(|(input, _)| sprites.start_file(&input.pack));
        body += &format!("<section><h2>{}</h2>", escape_html(&records[0].file));
        for records in records.chunk_by(|one, next| one.world == next.world) {
            let world = Some(escape_html(&records[0].world)).filter(|name| !name.is_empty());
            body.extend(world.map(|name| format!("<h2 class=world>{name}</h2>")));
            body += &format!("{}<div class=levels>\n", plots::difficulty(records));
            for record in records {
                let is_drawn = pictures < MAX_PICTURES * if is_clean(record) { 1 } else { 2 };
                pictures += usize::from(is_drawn);
                let picture = run
                    .source(record)
                    .filter(|_| is_drawn)
                    .and_then(|(_, level)| sprites.figure(level, record));
                body += &card(record, &picture.unwrap_or_default());
            }
            body += "</div>";
        }
        body += "</section>\n";
    }
    if !results.skipped.is_empty() {
        let items: String = phrases::skipped(results)
            .iter()
            .map(|line| format!("<li>{}</li>", escape_html(line)))
            .collect();
        body += &format!("<h2>Files that were not read</h2><ul>{items}</ul>\n");
    }
    format!(
        "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\"><title>Gridwright report</title>\n<style>{}</style>\n{}\n\
         <header><h1>Gridwright report</h1><p>{}</p><label><input type=checkbox id=only> Only levels with problems</label></header>\n<main>{body}</main>\n<script>{}</script></html>\n",
        include_str!("page.css"),
        sprites.symbols(),
        escape_html(&phrases::summary(results)),
        include_str!("page.js"),
    )
}

fn is_clean(record: &Record) -> bool {
    record.verdict == Verdict::Solvable && record.problems.is_empty()
}

fn card(record: &Record, picture: &str) -> String {
    let notes: String = record
        .problems
        .iter()
        .map(|note| {
            let (class, advice) = (
                if note.is_error() { "error" } else { "warning" },
                escape_html(note.advice().unwrap_or_default()),
            );
            format!(
                "<p class={class}><code>{}</code> {}<small>{advice}</small></p>",
                escape_html(&note.code),
                escape_html(&note.message)
            )
        })
        .collect();
    let (verdict, title) =
        (record.verdict.name(), if record.title.is_empty() { &record.id } else { &record.title });
    format!(
        "<article id=level-{} class=\"{verdict}{}\"><h3>{} <b>{verdict}</b></h3><small>{} · level {}</small>{picture}<p>{}<small>{}</small></p>{notes}{}</article>\n",
        record.index,
        if is_clean(record) { " clean" } else { "" },
        escape_html(title),
        escape_html(&place(&record.file, record.line)),
        escape_html(&record.id),
        escape_html(&record.summary),
        escape_html(&for_genre_of!(record, remark(record)).unwrap_or_default()),
        plots::games(record),
    )
}
