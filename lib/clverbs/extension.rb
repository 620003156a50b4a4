# frozen_string_literal: true

# An extension fits one minor version of Ruby, so each lies in a folder named for it. A precompiled gem has several.
ruby = RUBY_VERSION[/\A\d+\.\d+/]
extension = "clverbs/#{ruby}/clverbs.so"

begin
  require extension
rescue LoadError => e
  raise unless e.path == extension

  raise LoadError, "This copy of clverbs has no extension for Ruby #{ruby}. Install the source gem with this Ruby, " \
                   "or in a checkout run `rake compile`.", cause: nil
end
