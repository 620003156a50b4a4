# frozen_string_literal: true

require "uri"
require_relative "recorder_case"

# `clverbs report --html`, in a browser.
class TracePageTest < RecorderCase
  NAME = %(</button></script><img src=x onerror="document.title='run'">&amp; é)
  BROWSER = %w[chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
               --disable-component-update --disable-sync --window-size=1200,800].freeze
  # Runs after the page's own script, and leaves what it saw in the page.
  WITNESS = <<~JS
    const boxes = [...document.querySelectorAll(".flames button")];
    const share = box => box.getBoundingClientRect().width / box.parentNode.getBoundingClientRect().width;
    const [long, short] = [5, 6].map(line => boxes.find(box => box.textContent.endsWith(`sleep (script.rb:${line})`)));
    const seen = { titles: [...document.querySelectorAll("h2")].map(title => title.textContent), images: document.images.length,
                   loaded: performance.getEntriesByType("resource").length, boxes: boxes.map(box => box.textContent),
                   cells: [...document.querySelectorAll("td")].map(cell => cell.textContent), shares: [] };
    for (const box of [null, short, boxes[0]]) {
      box?.click();
      seen.shares.push([share(long), share(short)]);
    }
    document.documentElement.textContent = "seen:" + encodeURIComponent(JSON.stringify(seen));
  JS

  def test_the_page_shows_names_as_text_and_its_flame_graphs_zoom
    record_script! <<~RUBY
      Thread.current.name = #{NAME.inspect}
      Clverbs.region(#{NAME.inspect}) do
        OpenCL::NDArray.ones(1000).exp.sum
      end
      sleep 0.6
      sleep 0.2
    RUBY

    assert_equal "", printed_report("--html", "#{scratch}/page.html")
    seen = browse("#{scratch}/page.html")
    before, zoomed, after = seen["shares"]
    blocked = report.lines.to_h { _1.values_at(:line, :blocked) }

    assert_equal ["Costliest lines", "Time on the host", "Time on the device"], seen["titles"].first(3)
    assert_equal [0, 0], seen.values_at("images", "loaded")
    %w[boxes cells].each { assert_includes seen[_1], NAME }
    assert_match(/exp_sum_float \(script.rb:3\)/, seen["boxes"].join)
    assert_in_epsilon blocked.fetch(5) / blocked.fetch(6), before.first / before.last, 0.1
    assert_equal [[0, 1], before], [zoomed.map { _1.round(2) }, after]
  end

  def test_a_recording_of_version_1_has_a_page_of_tables_and_a_bad_path_is_named
    version1 = "#{ROOT}/test/fixtures/recording-v1"

    assert_success clverbs("report", version1, "--html", "page.html")
    assert_match(%r{<h2>Flat profile.*</h2>}, File.read("#{scratch}/page.html"))
    assert_mentions clverbs("report", version1, "--html", "absent/page.html").stderr, "cannot write absent/page.html"
  end

  private

  def browse(path)
    need_program BROWSER.first
    File.write(path, "<script>{#{WITNESS}}</script>", mode: "a")
    outcome = run_command(*BROWSER, *("--no-sandbox" if Process.euid.zero?), "--user-data-dir=#{scratch}/browser",
                          "--dump-dom", "file://#{path}")
    JSON.parse(URI.decode_www_form_component(outcome.stdout[/seen:([^<\s]+)/, 1] || flunk(outcome.to_s)))
  end
end
