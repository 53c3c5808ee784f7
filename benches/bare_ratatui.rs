//! The least that a ratatui program does: take the terminal, draw a frame and wait for a key.

fn main() -> std::io::Result<()> {
    ratatui::run(|terminal| {
        terminal.draw(|frame| frame.render_widget("help", frame.area()))?;
        crossterm::event::read().map(drop)
    })
}
