"""The one way in for text from elsewhere: an import, a paste, or a record about to be shared.

`hiding.hide_marks` turns every mark of secrecy into a secret of ours, and says what it hid. Import it late.
"""
