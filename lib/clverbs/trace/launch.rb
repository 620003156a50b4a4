# frozen_string_literal: true

# `clverbs record` has Ruby require this before the script. The variable is removed, so that a Ruby which the script
# starts knows nothing of it.
require "clverbs"
require "json"

begin
  options = JSON.parse(ENV.delete("CLVERBS_RECORD"), symbolize_names: true)
  Clverbs::Trace::Session.new(options.delete(:folder), options).to_the_end
rescue Clverbs::Trace::Error => e
  abort "clverbs: #{e.message}"
end
