# frozen_string_literal: true

# `clverbs record` has Ruby require this before the script. For one script the variable is removed, so that a Ruby which
# that starts knows nothing of it. No other gem is loaded, not even json, since a bundle may want another version.
if (settings = ENV.fetch("CLVERBS_RECORD", nil))
  folder, options, is_command = Marshal.load(settings.unpack1("m0")) # rubocop:disable Security/MarshalLoad
  ENV.delete("CLVERBS_RECORD") unless is_command
  begin
    require "clverbs"
    Clverbs::Trace::Session.new(folder, options).to_the_end(among_others: is_command)
  rescue LoadError => e
    warn "clverbs: #{$PROGRAM_NAME} is not recorded on Ruby #{RUBY_VERSION}: #{e.message}"
  rescue Clverbs::Trace::Error => e
    abort "clverbs: #{e.message}"
  end
end
