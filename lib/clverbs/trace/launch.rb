# frozen_string_literal: true

# `clverbs record` has Ruby require this before the script. The variable is removed, so that a Ruby which the script
# starts knows nothing of it. No other gem is loaded, not even json, since the script's bundle may want another version.
require "clverbs"

begin
  options = Marshal.load(ENV.delete("CLVERBS_RECORD").unpack1("m0")) # rubocop:disable Security/MarshalLoad
  Clverbs::Trace::Session.new(options.delete(:folder), options).to_the_end
rescue Clverbs::Trace::Error => e
  abort "clverbs: #{e.message}"
end
