/* The parts of the HTML report that are the same in every run. */
#pragma once

static const char PAGE_START[] = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                                 "<meta name=\"generator\" content=\"spritehit\">\n";

static const char PAGE_STYLE[] =
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
    "<link rel=\"icon\" href=\"data:,\"><title>spritehit report</title><style>\n"
    "body{margin:0 auto;max-width:1440px;padding:0 20px 40px;background:#1f2227;color:#e6e6e6;"
    "font:15px/1.4 system-ui,sans-serif}\n"
    "[hidden]{display:none!important}\n"
    "h1{margin:24px 0 4px}header.failed h1{color:#ff9d8f}header.passed h1{color:#8fdba4}\n"
    "h2{font-size:18px;margin:0 0 10px}h3{font-size:15px;font-weight:500;margin:0 0 8px}\n"
    "h2,h3,p{overflow-wrap:anywhere}p{margin:3px 0;color:#b3bac4;font-size:13px}\n"
    "nav{position:sticky;top:0;z-index:2;display:flex;flex-wrap:wrap;gap:8px 20px;padding:12px 0;"
    "background:#1f2227;border-bottom:1px solid #474d56}select{max-width:60vw}\n"
    "section{display:flex;flex-direction:column;padding:20px 0;content-visibility:auto;"
    "contain-intrinsic-size:auto 700px}\n"
    "section>h2{order:-2}figure{order:-1;position:relative;align-self:start;margin:14px 0}\n"
    "img{display:block;max-width:100%;height:auto;image-rendering:pixelated}\n"
    ".findings{display:grid;gap:12px;grid-template-columns:repeat(auto-fill,minmax(min(440px,100%),1fr))}\n"
    "article{display:flex;gap:12px;align-items:start;padding:10px;background:#2b2f36;"
    "border-radius:6px;scroll-margin-top:70px}article img{flex:none;max-width:45%}\n"
    "article:target{outline:2px solid #fff21a}\n"
    ".mark,h3 b{padding:0 6px;border-radius:9px;background:#fff21a;color:#000;font-size:12px;"
    "font-weight:700;text-decoration:none}\n"
    ".mark{position:absolute;transform:translate(-50%,-170%);box-shadow:0 0 0 1px #000}\n"
    ".mark.accepted,.accepted h3 b,.noted h3 b{background:#aab4c0}\n"
    "article span{text-transform:uppercase;font-weight:700}.failed span,.error span{color:#ff9d8f}\n"
    "</style></head><body>\n";

static const char PAGE_FILTERS[] =
    "<nav><label>File <select id=\"file\"></select></label>"
    "<label>Rule <select id=\"rule\"></select></label>"
    "<label><input type=\"checkbox\" id=\"accepted\"> Show accepted findings</label></nav>\n";

static const char PAGE_END[] =
    "<script>\n"
    "const all = (root, query) => [...root.querySelectorAll(query)];\n"
    "const [file, rule, accepted] = all(document, 'nav select, nav input');\n"
    "const sections = all(document, 'section');\n"
    "const nameOf = section => section.firstChild.textContent;\n"
    "const shown = card => accepted.checked || card.className !== 'accepted';\n"
    "function offer(select, names) {\n"
    "  const chosen = select.value;\n"
    "  select.replaceChildren(new Option('all', ''));\n"
    "  for (const name of new Set(names)) if (name) select.add(new Option(name, name, false, name === chosen));\n"
    "}\n"
    "function filter() {\n"
    "  offer(file, sections.filter(section => all(section, 'article').some(shown)).map(nameOf));\n"
    "  offer(rule, all(document, 'article').filter(shown).map(card => card.dataset.rule));\n"
    "  for (const section of sections) {\n"
    "    const cards = all(section, 'article');\n"
    "    for (const card of cards) card.hidden = !shown(card) || !['', card.dataset.rule].includes(rule.value);\n"
    "    for (const mark of all(section, '.mark')) mark.hidden = document.getElementById(mark.hash.slice(1)).hidden;\n"
    "    section.hidden = !['', nameOf(section)].includes(file.value) || cards.every(card => card.hidden);\n"
    "  }\n"
    "}\n"
    "accepted.parentNode.hidden = !document.querySelector('article.accepted');\n"
    "document.querySelector('nav').addEventListener('change', filter);\n"
    "filter();\n"
    "</script></body></html>\n";
